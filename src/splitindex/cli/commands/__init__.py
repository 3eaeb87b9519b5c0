"""One module a command, holding a function of the same name.

Each imports its machinery only when it runs, so that --help is quick.
"""
