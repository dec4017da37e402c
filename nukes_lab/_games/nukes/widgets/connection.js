// Says above a board when Python is gone, or is slow to answer. `owed` tells if an answer is due.
const PATIENCE_MS = 2000;
const WORDS = {
  stopped: "Nukes Lab has stopped or cannot be reached, so nothing that you do here is checked or kept. "
    + "Start it again, then reload this page.",
  ended: "The Python kernel behind this page has ended, so nothing that you do here is checked or kept. "
    + "Reload this page, or in a notebook choose Run \u25b8 Run All Cells.",
  waiting: "Nukes Lab has not answered yet, so your last clicks are not checked or kept so far.",
};

function watchConnection(model, el, owed) {
  const notice = el.insertBefore(document.createElement("div"), el.firstChild);
  notice.setAttribute("role", "alert");
  // Only the managers of JupyterLab and Voila show their kernel. Elsewhere a late answer must tell.
  const kernel = model.widget_manager?.kernel;
  let ended = false, since = null;

  const trouble = () => kernel && (
    ended || kernel.isDisposed ? "ended" : kernel.connectionStatus !== "connected" && "stopped"
  );

  function show() {
    since = owed() ? since ?? Date.now() : null;
    const state = trouble() || (since && Date.now() - since > PATIENCE_MS && "waiting");
    el.classList.toggle("nl-lost", Boolean(trouble()));
    el.classList.toggle("nl-waiting", state === "waiting");
    notice.className = `nl-connection nl-note ${state === "waiting" ? "doubt" : "bad"}`;
    if (notice.textContent !== (WORDS[state] ?? "")) notice.textContent = WORDS[state] ?? "";
  }

  function heard(_, status) {
    ended ||= ["restarting", "autorestarting", "dead"].includes(status);
    show();
  }

  kernel?.statusChanged.connect(heard);
  const timer = setInterval(show, 250);
  return {
    lost: () => Boolean(trouble()),
    answered() {
      since = null;
      show();
    },
    close() {
      clearInterval(timer);
      kernel?.statusChanged.disconnect(heard);
    },
  };
}
