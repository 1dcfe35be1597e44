"""Counterparts that many dialects share."""

from tdconv.custom.common.casts import *
from tdconv.custom.common.containers import *
from tdconv.custom.common.index_lists import *
from tdconv.custom.common.literals import *
from tdconv.custom.common.open_dialects import *
from tdconv.custom.common.regions import SwitchCases as SwitchCases
from tdconv.custom.common.types import *
