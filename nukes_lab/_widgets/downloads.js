// Buttons that ask Python for a file, and hand it to the browser.
function render({ model, el }) {
  keepListening(model);
  const view = Math.random().toString(36).slice(2);
  el.classList.add("nl-row");
  for (const [name, hint] of model.get("choices")) {
    const button = el.appendChild(document.createElement("button"));
    button.className = "jupyter-widgets jupyter-button widget-button";
    button.textContent = name;
    button.title = hint;
    button.onclick = () => model.send({ view, name });
  }
  function save(message, buffers) {
    if (message.view !== view) return;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob(buffers));
    link.download = message.file;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
  model.on("msg:custom", save);
  return () => model.off("msg:custom", save);
}

export default { render };
