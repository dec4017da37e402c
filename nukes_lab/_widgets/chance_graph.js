// A graph that Python draws. A click on a turn's strip reports that turn's step.
function render({ model, el }) {
  keepListening(model);
  const draw = () => (el.innerHTML = model.get("picture"));
  // Not on release: the picture may be drawn again while the button is down.
  el.addEventListener("pointerdown", ({ button, target }) => {
    if (button === 0 && target.dataset.step) model.send({ step: Number(target.dataset.step) });
  });
  model.on("change:picture", draw);
  draw();
  return () => model.off("change:picture", draw);
}

export default { render };
