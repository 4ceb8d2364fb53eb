from tests.support.reading import dice_on


def test_a_panel_that_loses_its_power_for_a_moment_is_redrawn_without_a_key(sim):
    sim.press(2, 4, 1)
    before = sim.screen()
    sim.command("power_cycle", "oled")
    sim.wait(3000)
    assert sim.screen() == before
    assert dice_on(before) == [1, 4]
