"""The `softmax-nb` command: building, serving, and the notebooks and PDF for readers."""

import sys

# JupyterLab brings this grammar of web addresses, and jsonschema then compiles it on import, which
# adds over a second to every command. No notebook's schema uses it, so we mark it as absent.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
