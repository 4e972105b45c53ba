"""For the operator: becomes `agora drive`, with the same arguments."""

import os
import sys

if __name__ == "__main__":
    try:
        os.execvp("agora", ["agora", "drive", *sys.argv[1:]])
    except OSError:
        print("AGORA_BOOT_FAIL stage=launcher reason=agora-not-found", file=sys.stderr)
        sys.exit(127)
