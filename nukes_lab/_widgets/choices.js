// A row of buttons. After a click they wait for Python, so that no click meets an outdated row.
function render({ model, el }) {
  keepListening(model);
  el.classList.add("nl-row");
  function draw() {
    const { labels, round } = model.get("offer");
    const kept = el.dataset.round === String(round) && el.children.length === labels.length;
    el.dataset.round = round;
    if (!kept) el.replaceChildren(...labels.map((label, place) => button(label, round, place)));
    for (const one of el.children) one.disabled = false;
  }
  function button(label, round, place) {
    const made = document.createElement("button");
    made.className = "jupyter-widgets jupyter-button widget-button";
    made.textContent = made.title = label;
    made.onclick = () => {
      for (const one of el.children) one.disabled = true;
      model.send({ round, place });
    };
    return made;
  }
  model.on("change:offer", draw);
  draw();
  return () => model.off("change:offer", draw);
}

export default { render };
