"""Values, blocks, regions, ops and dialects, and the checks that hold for all of them."""
