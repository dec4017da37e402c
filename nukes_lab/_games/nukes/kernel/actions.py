"""An action as one integer: its kind, the region it starts from and the region it acts on."""

from nukes_lab._compiled.jit import inlined

# Kinds 1 to 3 are moves of that many tokens.
END, NUKE, RETURN, CAPTURE, CONVERT = 0, 4, 5, 6, 7
SUPPORT, SACRIFICE, SMOTHER, ACCEPT, REFUSE, HARVEST, PASS = range(8, 15)
DEPLOY, SPREAD, SWAP, TAKE = range(15, 19)
NO_ACTION = -1
KIND_SHIFT, ORIGIN_SHIFT, REGION_BITS = 16, 8, 255


@inlined
def encode(kind: int, origin: int, target: int) -> int:
    return kind << KIND_SHIFT | origin << ORIGIN_SHIFT | target


@inlined
def decode(action: int) -> tuple[int, int, int]:
    action = int(action)
    return action >> KIND_SHIFT, action >> ORIGIN_SHIFT & REGION_BITS, action & REGION_BITS
