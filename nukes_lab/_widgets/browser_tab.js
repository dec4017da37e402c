// Tells a designer which ones this tab showed in its place, before a reload or a cell's rerun.
// sessionStorage outlives both. A designer holds a web lock while it is on show, in any tab.
const MOST_REMEMBERED = 8;

async function render({ model, el }) {
  el.style.display = "none";
  const key = `nukes-lab:${model.get("file")}`, writer = model.get("writer");
  // Each widget loads this module anew, so the writers on show in this tab are kept on the window.
  const here = (window.nukesLabWriters ??= []);
  here.push(writer);
  let leave;
  const left = new Promise((resolve) => (leave = resolve));
  navigator.locks?.request(writer, { mode: "shared" }, () => left);
  const anywhere = (await navigator.locks?.query())?.held.map((lock) => lock.name) ?? [];

  // A line for each designer of this tab: its writers, the latest first. A duplicated tab starts
  // with the lines of another, which are still on show there.
  const lines = JSON.parse(sessionStorage.getItem(key) ?? "[]").filter(
    ([latest]) => here.includes(latest) || !anywhere.includes(latest),
  );
  let predecessors = [];
  if (!lines.some((line) => line.includes(writer))) {
    const vacant = lines.findIndex(([latest]) => !here.includes(latest));
    predecessors = lines[vacant] ?? [];
    lines[vacant < 0 ? lines.length : vacant] = [writer, ...predecessors].slice(0, MOST_REMEMBERED);
    sessionStorage.setItem(key, JSON.stringify(lines));
  }
  model.send({ predecessors });
  return () => {
    here.splice(here.indexOf(writer), 1);
    leave();
  };
}

export default { render };
