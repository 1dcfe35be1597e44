"""The gpu dialect."""

from tdconv.custom.gpu.directives import *
from tdconv.custom.gpu.elements import *
from tdconv.custom.gpu.functions import *
from tdconv.custom.gpu.launch import *
from tdconv.custom.gpu.ops import *
