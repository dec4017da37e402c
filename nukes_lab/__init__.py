from nukes_lab._formats.layouts import *
from nukes_lab._simulation.simulate import simulate
from nukes_lab._version import __version__
