"""The code that runs inside a kernel's process. It imports nothing else of coursebook."""
