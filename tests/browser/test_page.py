"""The designer as a page of its own: what it leaves running, and whom it talks to."""

import json
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.parametrize("server", ["voila"], indirect=True)


@pytest.fixture
def tab(browser, server):
    with browser.new_context() as context:
        # Whatever is meant for another site goes no further.
        context.route(lambda url: urlsplit(url).hostname != "127.0.0.1", lambda r: r.abort())
        yield context.new_page()


def kernel_of(tab):
    expect(tab.locator(".nl-editor .nl-check")).to_be_visible()
    return json.loads(tab.locator("#jupyter-config-data").text_content())["kernelId"]


def runs(tab, server, kernel):
    return tab.request.get(f"{server.address}/api/kernels/{kernel}").ok


@pytest.mark.slow
def test_a_reload_stops_the_last_kernel_and_asks_no_other_site(tab, server, browser):
    asked = []
    tab.on("request", lambda request: asked.append(request.url))
    tab.goto(server.address)
    expect(tab.locator("#password_input")).to_be_visible()
    # The login form sets the XSRF cookie, and a user who follows the printed address skips it.
    tab.context.clear_cookies()
    tab.goto(f"{server.address}/?token={server.token}")
    first = kernel_of(tab)
    assert runs(tab, server, first)

    tab.reload()
    second = kernel_of(tab)
    for _ in range(300):
        if not runs(tab, server, first):
            break
        time.sleep(0.1)
    assert not runs(tab, server, first)
    assert {urlsplit(url).hostname for url in asked if url.startswith("http")} == {"127.0.0.1"}

    # The login alone does not stop a kernel, and nor does a matching XSRF pair alone.
    shutdown = f"{server.address}/voila/api/shutdown/{second}"
    assert tab.request.post(shutdown).status == 403
    with browser.new_context() as stranger:
        stranger.add_cookies([{"name": "_xsrf", "value": "abcd", "url": server.address}])
        assert stranger.request.post(shutdown, form={"_xsrf": "abcd"}).status == 403
    assert runs(tab, server, second)
