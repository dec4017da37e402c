"""The classic rules as the surveys of a board see them."""

from nukes_lab._games.nukes.engine.surveying import Surveying


class ClassicSurveying(Surveying):
    ways = ("attack", "occupation", "nuke")
    survey_method = (
        "A turn has one move, and no route counts on support, a blind-side or smothering."
    )
    threat_method = (
        "A home is under threat when a rival, after its return, "
        "could reach it with its move or catch it with a nuke."
    )


SURVEYING = ClassicSurveying()
