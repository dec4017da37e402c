"""Pictures of boards, positions and figures on them."""
