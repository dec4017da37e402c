// Tells a designer which ones this tab showed in its place, before a reload or a cell's rerun.
// sessionStorage outlives both. A designer holds a web lock while it is on show, in any tab.
const MOST_REMEMBERED = 8;

async function render({ model, el }) {
  el.style.display = "none";
  const key = `nukes-lab:${model.get("file")}`, writer = model.get("writer");
  let leave;
  const left = new Promise((resolve) => (leave = resolve));
  navigator.locks?.request(writer, { mode: "shared" }, () => left);
  const onShow = (await navigator.locks?.query())?.held.map((lock) => lock.name) ?? [];

  // A list for each designer of this tab: its writers, the latest first.
  const lines = JSON.parse(sessionStorage.getItem(key) ?? "[]");
  let predecessors = [];
  if (!lines.some((line) => line.includes(writer))) {
    const vacant = lines.findIndex((line) => !onShow.includes(line[0]));
    predecessors = lines[vacant] ?? [];
    lines[vacant < 0 ? lines.length : vacant] = [writer, ...predecessors].slice(0, MOST_REMEMBERED);
    sessionStorage.setItem(key, JSON.stringify(lines));
  }
  model.send({ predecessors });
  return leave;
}

export default { render };
