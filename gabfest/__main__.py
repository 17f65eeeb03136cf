from gabfest.cli import main

main()
