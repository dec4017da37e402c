// Says above a board when Python is gone, or is slow to answer. `owed` tells if an answer is due.
const PATIENCE_MS = 2000;
const LOST = "Nukes Lab has stopped or cannot be reached, so nothing that you do here is checked or kept. "
  + "Start it again if it was closed. Then reload this page, or in a notebook choose Run \u25b8 Run All Cells.";
const WAITING = "Nukes Lab has not answered yet, so your last clicks are not checked or kept so far.";

function watchConnection(model, el, owed) {
  const notice = el.insertBefore(document.createElement("div"), el.firstChild);
  notice.setAttribute("role", "alert");
  // Only the managers of JupyterLab and Voila show their kernel. Elsewhere a late answer must tell.
  const kernel = model.widget_manager?.kernel;
  let ended = false, since = null;

  const lost = () => Boolean(kernel) && (ended || kernel.isDisposed || kernel.connectionStatus !== "connected");

  function show() {
    since = owed() ? since ?? Date.now() : null;
    const waiting = !lost() && since !== null && Date.now() - since > PATIENCE_MS;
    const words = lost() ? LOST : waiting ? WAITING : "";
    if (words === notice.textContent) return;
    el.classList.toggle("nl-lost", lost());
    el.classList.toggle("nl-waiting", waiting);
    notice.className = words && `nl-connection nl-note ${waiting ? "doubt" : "bad"}`;
    notice.textContent = words;
  }

  function heard(_, status) {
    ended ||= ["restarting", "autorestarting", "dead"].includes(status);
    show();
  }

  kernel?.statusChanged.connect(heard);
  const timer = setInterval(show, 250);
  return {
    lost,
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
