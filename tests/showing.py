"""What the notebooks and the manual show: small pictures, and words that outputs bear out."""

import io
import re

import numpy as np
from helpers import ROOT
from PIL import Image
from scipy.cluster.vq import vq

# In a checkout, a user's own notebooks and JupyterLab's copies lie in the same folder.
NOTEBOOKS = sorted(
    path for path in ROOT.glob("notebooks/*.ipynb") if re.fullmatch(r"\d+-[a-z-]+", path.stem)
)
_FIGURE = re.compile(r"(?<![\d.,])\d[\d,.]*(?: to [\d.]+)?(?:%| games| matches| points)")
WIDEST = 1100


def small_png(content, width=WIDEST):
    picture = Image.open(io.BytesIO(content)).convert("RGB")
    picture.thumbnail((width, picture.height), Image.Resampling.LANCZOS)
    # An octree keeps the colour of a small mark, such as a seat's dot, but takes a pale hex for the
    # paper. So the commonest colours are kept as they are.
    counted = sorted(picture.getcolors(picture.width * picture.height), reverse=True)
    rare = picture.quantize(80, Image.Quantize.FASTOCTREE).getpalette()
    palette = np.vstack([[colour for _, colour in counted[:24]], np.reshape(rare, (-1, 3))])
    nearest, _ = vq(np.asarray(picture, float).reshape(-1, 3), palette.astype(float))
    picture = Image.frombytes("P", picture.size, nearest.astype(np.uint8).tobytes())
    picture.putpalette(palette.astype(np.uint8).tobytes())
    picture.save(buffer := io.BytesIO(), "png", optimize=True)
    return buffer.getvalue()


def unsupported_figures(notebook):
    """Give the shares, ranges and numbers of games in the prose that no stored output has."""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = " ".join(output.get("text") or output.data["text/plain"] for output in outputs)
    prose = " ".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return sorted(set(_FIGURE.findall(prose)) - set(_FIGURE.findall(shown)))
