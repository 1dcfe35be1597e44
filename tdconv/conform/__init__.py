"""The conformance suite: does the generated Python agree with upstream, op by op?"""

from tdconv.conform.report import Check, Report, Verdict, Verification
from tdconv.conform.subject import Subject
from tdconv.conform.suite import Progress, run_suite

__all__ = ["Check", "Progress", "Report", "Subject", "Verdict", "Verification", "run_suite"]
