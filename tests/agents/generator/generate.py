"""Makes a project from a seed. It has files for every agent, so each must also leave out those of the others.

The generator knows no agent's rules. What is loaded is for the real program to say.
"""

from agents.generator.builder import Builder
from agents.generator.instructions import add_instructions
from agents.generator.listings import add_listings
from agents.generator.plugins import add_plugins
from agents.generator.settings import add_settings
from agents.project import Project


def generate(seed: int) -> Project:
    builder = Builder(seed)
    add_instructions(builder)
    add_listings(builder)
    add_plugins(builder)
    add_settings(builder)
    return builder.project
