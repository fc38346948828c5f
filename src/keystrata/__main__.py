from keystrata.cli.main import main

raise SystemExit(main())
