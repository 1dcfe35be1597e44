"""The conformance suite: does the generated Python agree with upstream, op by op?"""
