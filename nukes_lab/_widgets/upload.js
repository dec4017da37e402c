// A button that sends a file to Python. A message that is too large would drop the kernel's
// connection, so such a file, or such a text pasted into a box beside the button, is refused here.
function render({ model, el }) {
  el.classList.add("nl-row");
  const [button, input, refusal] = ["button", "input", "div"].map((tag) => el.appendChild(document.createElement(tag)));
  button.className = "jupyter-widgets jupyter-button widget-button";
  button.textContent = model.get("text");
  refusal.className = "nl-refusal nl-note bad";
  refusal.setAttribute("role", "alert");
  Object.assign(input, { type: "file", hidden: true });

  function fits(what, size) {
    const most = model.get("most_bytes");
    refusal.textContent = size > most ? `${what} is over ${most / 1e6} MB, far more than any map or game.` : "";
    return size <= most;
  }

  button.onclick = () => input.click();
  input.onchange = async () => {
    const [file] = input.files;
    // Emptied, so that the same file can be sent again.
    input.value = "";
    if (!file || !fits(file.name, file.size)) return;
    try {
      model.send({ name: file.name }, undefined, [await file.arrayBuffer()]);
    } catch {
      refusal.textContent = `${file.name} could not be read and sent.`;
    }
  };

  function pasted(event) {
    if (!el.closest(".nl")?.contains(event.target)) return;
    if (!fits("The pasted text", event.clipboardData.getData("text").length)) event.preventDefault();
  }
  document.addEventListener("paste", pasted, true);
  return () => document.removeEventListener("paste", pasted, true);
}

export default { render };
