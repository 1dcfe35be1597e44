"""The classes that the constraints of pdl and pdl_interp name."""

CPP_CLASSES = {
    "pdl::PDLType": ["pdl.attribute", "pdl.operation", "pdl.range", "pdl.type", "pdl.value"]
}
