import random
from collections import deque


class Dice(random.Random):
    """Throws the faces that a test has loaded, and fair dice once those run out."""

    def __init__(self, seed=0):
        super().__init__(seed)
        self.loaded = deque()

    def load(self, *faces):
        self.loaded.extend(faces)

    def randint(self, low, high):
        if not self.loaded:
            return super().randint(low, high)
        face = self.loaded.popleft()
        assert low <= face <= high, f"a d{high} has no {face}"
        return face
