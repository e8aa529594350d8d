from mazekit.cli.main import main

main()
