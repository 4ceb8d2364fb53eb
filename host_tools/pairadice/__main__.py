from pairadice.cli.main import main

main()
