from oxgang.cli import main

main()
