"""The classic edition (rulebook 0.4.2.2): two to eight seats, on two to six rings."""
