// A board that reports touches and keys. Python draws it; a stroke is echoed here until Python has.
// It is loaded after connection.js.
const SVG = "http://www.w3.org/2000/svg";
const HEXAGON = "0,-100 87,-50 87,50 0,100 -87,50 -87,-50";
const STEPS = { ArrowLeft: [-173, 0], ArrowRight: [173, 0], ArrowUp: [0, -150], ArrowDown: [0, 150] };

function add(parent, tag, attributes = {}) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

function render({ model, el }) {
  keepListening(model);
  const svg = add(el, "svg", { class: "nl-board", tabindex: 0, role: "application" });
  // JupyterLab would take the keys for its own commands.
  svg.dataset.lmSuppressShortcuts = "true";
  const [drawing, echoes, targets] = ["drawing", "echoes", "targets"].map((name) => add(svg, "g", { class: name }));
  const cursor = add(svg, "polygon", { class: "cursor", points: HEXAGON });
  const spoken = el.appendChild(document.createElement("div"));
  spoken.className = "nl-spoken";
  spoken.setAttribute("aria-live", "polite");
  const view = Math.random().toString(36).slice(2);
  let sent = 0, strokes = 0, last = null, here = null;
  const touched = new Set();

  const picture = () => model.get("picture");
  const nearest = (x, y) => picture().cells.reduce(
    (best, cell) => Math.hypot(cell.x - x, cell.y - y) < (best ? Math.hypot(best.x - x, best.y - y) : 100) ? cell : best,
    null,
  );
  const connection = watchConnection(model, el, () => sent > (picture().seen[view] ?? 0));
  const send = (message) => connection.lost() || model.send({ ...message, view, number: ++sent });

  function point(cell) {
    here = cell;
    cursor.setAttribute("transform", `translate(${cell.x},${cell.y})`);
    spoken.textContent = cell.label;
  }

  function draw() {
    const { box, marks, cells, seen, title } = picture();
    svg.setAttribute("viewBox", box);
    svg.setAttribute("aria-label", title);
    drawing.innerHTML = marks;
    targets.replaceChildren();
    for (const cell of cells) {
      const hexagon = add(targets, "polygon", { points: HEXAGON, transform: `translate(${cell.x},${cell.y})` });
      Object.assign(hexagon.dataset, { region: cell.name, biome: cell.biome, marked: cell.marked });
    }
    for (const echo of [...echoes.children]) if (echo.dataset.number <= (seen[view] ?? 0)) echo.remove();
    connection.answered();
    point(cells.find((cell) => cell.name === here?.name) ?? cells[0]);
  }

  function touch(cell) {
    if (!cell || touched.has(cell.name) || connection.lost()) return;
    touched.add(cell.name);
    point(cell);
    send({ region: cell.name, stroke: `${view}-${strokes}` });
    for (const twin of picture().cells.filter((other) => cell.paints.includes(other.name))) {
      const echo = add(echoes, "g", { transform: `translate(${twin.x},${twin.y})`, "data-number": sent });
      echo.innerHTML = picture().brush;
    }
  }

  function begin(cell) {
    strokes += 1;
    touched.clear();
    touch(cell);
  }

  const place = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  svg.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    last = place(event);
    svg.setPointerCapture(event.pointerId);
    begin(nearest(last.x, last.y));
  });
  // The notebook takes the focus on a click, so it is claimed afterwards.
  svg.addEventListener("click", () => svg.focus({ preventScroll: true }));
  svg.addEventListener("pointermove", (event) => {
    if (!last || !picture().drags) return;
    // A quick drag reports few points, and must not skip the hexes between them.
    const now = place(event), parts = Math.ceil(Math.hypot(now.x - last.x, now.y - last.y) / 40);
    for (let part = 1; part <= parts; part++) {
      touch(nearest(last.x + (now.x - last.x) * part / parts, last.y + (now.y - last.y) * part / parts));
    }
    last = now;
  });
  svg.addEventListener("lostpointercapture", () => (last = null));

  svg.addEventListener("keydown", (event) => {
    const held = event.ctrlKey || event.metaKey;
    const key = (held ? "ctrl+" : "") + (held && event.shiftKey ? "shift+" : "") + event.key.toLowerCase();
    if (event.key in STEPS) {
      // Up and down zigzag, so that the cursor keeps to a column.
      const [right, down] = STEPS[event.key], lean = down ? (Math.round(here.y / 150) % 2 ? -87 : 87) : 0;
      point(nearest(here.x + right + lean, here.y + down) ?? nearest(here.x + right - lean, here.y + down) ?? here);
    } else if (key === "enter" || key === " ") begin(here);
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
