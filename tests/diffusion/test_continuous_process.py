import pytest
import torch

from rimeur.diffusion.continuous.schedule import SqrtSchedule, noised
from rimeur.diffusion.continuous.solver import Ddim
from rimeur.diffusion.continuous.topic import Topic


@pytest.fixture
def x_0_and_noises():
    return torch.randn(3, 50_000, generator=torch.Generator().manual_seed(0))


def test_the_schedule_is_the_papers_and_ends_in_noise():
    levels = SqrtSchedule().level(torch.tensor([0, 500, 2000]))
    assert levels.tolist() == pytest.approx([0.99, 1 - 0.2501**0.5, 0], abs=2e-6)
    assert levels[-1] > 0


def test_sampling_starts_at_the_last_time_and_rises():
    schedule = SqrtSchedule()
    assert torch.equal(schedule.rising_levels(200).flatten(), schedule.level(torch.arange(2000, 0, -10)))


def test_a_batch_has_a_time_in_each_part_of_the_schedule():
    torch.manual_seed(0)
    times = (1 - SqrtSchedule().drawn_levels(8).flatten()).square()
    assert (times * 8).int().sort().values.tolist() == list(range(8))


def test_noising_runs_from_the_clean_state_to_the_noise(x_0_and_noises):
    x_0, noise, _ = x_0_and_noises
    assert torch.equal(noised(x_0, torch.tensor(1.0), noise), x_0)
    assert torch.equal(noised(x_0, torch.tensor(0.0), noise), noise)


@pytest.mark.parametrize("next_level", [0.3, 0.6, 1.0])
def test_given_the_true_x_0_ddim_follows_the_path_of_its_noise(x_0_and_noises, next_level):
    x_0, noise, fresh = x_0_and_noises
    level, next_level = torch.tensor(0.3), torch.tensor(next_level)
    stepped = Ddim(eta=0).step(noised(x_0, level, noise), x_0, level, next_level, fresh)
    torch.testing.assert_close(stepped, noised(x_0, next_level, noise))


def test_fresh_noise_keeps_the_variance(x_0_and_noises):
    x_0, noise, fresh = x_0_and_noises
    level, next_level = torch.tensor(0.3), torch.tensor(0.6)
    stepped = Ddim(eta=1).step(noised(x_0, level, noise), x_0, level, next_level, fresh)
    assert float((stepped - next_level.sqrt() * x_0).var()) == pytest.approx(0.4, abs=0.01)


def test_a_topic_favours_its_word_and_its_neighbours_until_they_are_used():
    angles = torch.arange(40) / 20
    topic = Topic([0], torch.stack([angles.cos(), angles.sin()], dim=1), writable=40)
    scores = torch.zeros(4, 40)
    bonus = topic.leaned(scores)[0]
    assert bonus[0] > bonus[1] == bonus[8] > bonus[9] == 0
    scores[:2, 0] = 30
    assert topic.leaned(scores)[3, 0] == 0
