"""From named inputs to a package, on disk or imported: definitions, settings, cache, manifest."""

from tdconv.project.loading import load, load_on_demand

__all__ = ["load", "load_on_demand"]
