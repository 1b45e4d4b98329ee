import grimp

SHARED = {"core", "models", "capabilities"}


def test_a_capability_uses_another_only_through_its_public_module_and_its_events():
    graph = grimp.build_graph("audit", cache_dir=None)
    crossings = {
        (importer, imported)
        for importer in graph.modules
        for imported in graph.find_modules_directly_imported_by(importer)
        if imported != "audit" and imported.split(".")[1] not in {*SHARED, importer.split(".")[1]}
    }
    assert len(crossings) > 20
    assert {
        each for each in crossings if each[1].split(".")[2] not in ("public", "events")
    } == set()
