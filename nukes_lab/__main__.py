from nukes_lab._cli.main import main

main()
