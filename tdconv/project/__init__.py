"""From named inputs to a package on disk: definitions, configuration, cache and manifest."""
