"""One module for each output format. Each is a function of the blocks that a case yields."""

from pathlib import Path

TEMPLATES = Path(__file__).with_name("templates")
