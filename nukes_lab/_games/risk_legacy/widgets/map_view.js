// A map that reports clicks, drags and keys. Python draws it. It is loaded after connection.js.
const SVG = "http://www.w3.org/2000/svg";
const [WIDTH, HEIGHT] = [196, 112];
// A pointer that moves less than this, in pixels, has clicked.
const STILL = 5;
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function add(parent, tag, attributes = {}) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

const outline = (x, y) => ({ x: x - WIDTH / 2, y: y - HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: 36 });

function render({ model, el }) {
  keepListening(model);
  const frame = el.appendChild(document.createElement("div"));
  frame.className = "nl-map-frame";
  const svg = add(frame, "svg", { class: "nl-map", tabindex: 0, role: "application" });
  // JupyterLab would take the keys for its own commands.
  svg.dataset.lmSuppressShortcuts = "true";
  const [drawing, targets, echo] = ["drawing", "targets", "echo"].map((name) => add(svg, "g", { class: name }));
  let held = null, here = null, isOwed = false;

  const picture = () => model.get("picture");
  const connection = watchConnection(model, el, () => isOwed);
  const place = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  const under = ({ x, y }) => picture().cells.findLast(
    (cell) => Math.abs(cell.x - x) <= WIDTH / 2 && Math.abs(cell.y - y) <= HEIGHT / 2,
  );

  function send(message) {
    if (connection.lost()) return;
    isOwed = true;
    model.send(message);
  }

  function point(cell) {
    here = cell?.name;
    for (const target of targets.children) target.classList.toggle("here", target.dataset.territory === here);
    svg.setAttribute("aria-label", `The map. Arrow keys move, and Enter acts. ${cell?.label ?? ""}`);
  }

  function draw() {
    const { box, marks, cells, least } = picture();
    svg.setAttribute("viewBox", box);
    svg.style.minWidth = `${least}px`;
    drawing.innerHTML = marks;
    targets.replaceChildren();
    for (const cell of cells) add(targets, "rect", outline(cell.x, cell.y)).dataset.territory = cell.name;
    if (!held) echo.replaceChildren();
    isOwed = false;
    connection.answered();
    point(cells.find((cell) => cell.name === here) ?? cells[0]);
  }

  svg.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    held = { cell: under(place(event)), x: event.clientX, y: event.clientY, hasMoved: false };
    svg.setPointerCapture(event.pointerId);
  });
  svg.addEventListener("pointermove", (event) => {
    if (!held?.cell || !picture().drags) return;
    held.hasMoved ||= Math.hypot(event.clientX - held.x, event.clientY - held.y) > STILL;
    if (!held.hasMoved) return;
    const { x, y } = place(event);
    echo.replaceChildren();
    if (picture().drags === "line") add(echo, "line", { x1: held.cell.x, y1: held.cell.y, x2: x, y2: y });
    else add(echo, "rect", outline(x, y));
  });
  svg.addEventListener("pointerup", (event) => {
    if (!held) return;
    const now = place(event), dragged = held.hasMoved ? held.cell.name : null;
    held = null;
    point(under(now));
    send({ dragged, territory: under(now)?.name ?? null, x: now.x / 100, y: now.y / 100 });
  });
  svg.addEventListener("pointercancel", () => {
    held = null;
    echo.replaceChildren();
  });
  // The notebook takes the focus on a click, so it is claimed afterwards.
  svg.addEventListener("click", () => svg.focus({ preventScroll: true }));

  svg.addEventListener("keydown", (event) => {
    const isHeld = event.ctrlKey || event.metaKey, cells = picture().cells;
    const key = (isHeld ? "ctrl+" : "") + (isHeld && event.shiftKey ? "shift+" : "") + event.key.toLowerCase();
    const cell = cells.find((one) => one.name === here) ?? cells[0];
    if (event.key in STEPS) {
      const [right, down] = STEPS[event.key];
      const ahead = (one) => (one.x - cell.x) * right + (one.y - cell.y) * down;
      const cost = (one) => ((one.x - cell.x) ** 2 + (one.y - cell.y) ** 2) / ahead(one);
      point(cells.filter((one) => ahead(one) > 0).sort((a, b) => cost(a) - cost(b))[0] ?? cell);
    } else if (key === "enter" || key === " ") send({ dragged: null, territory: cell.name, x: cell.x / 100, y: cell.y / 100 });
    else if (picture().keys.includes(key)) send({ key });
    else return;
    event.preventDefault();
    event.stopPropagation();
  });

  model.on("change:picture", draw);
  draw();
  return () => {
    model.off("change:picture", draw);
    connection.close();
  };
}

export default { render };
