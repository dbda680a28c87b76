from slovka.cli import main

main()
