"""Games that users write themselves, as subclasses of `Setup`."""
