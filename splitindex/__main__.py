from splitindex.cli import main

main()
