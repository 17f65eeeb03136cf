worker: python -m gabfest run
