"""The warps and the entropy behind the figures of scripts/reproduce."""

import unittest

import numpy as np

from lib import steps, warp


class Warps(unittest.TestCase):
    def test_a_pixel_lands_where_the_matrix_sends_it(self) -> None:
        image = np.zeros((4, 6), np.uint8)
        image[1, 3] = 200
        quarter_turn = np.array([[0.0, -1.0], [1.0, 0.0]])
        expected = np.zeros((8, 8))
        expected[5, 3:5] = 100  # (3, 1) turns to (-1, 3) and moves to (3.5, 5)
        drawn = warp.resample(image, quarter_turn, np.array([4.5, 2.0]), 8)
        np.testing.assert_allclose(drawn, expected, atol=1e-9)

    def test_random_warps_keep_their_ink(self) -> None:
        image = np.pad(np.full((20, 20), 255, np.uint8), 4)
        for seed in range(50):
            area = np.linalg.det(warp.random_matrix(np.random.default_rng(seed)))
            warped = warp.random_warp(image, np.random.default_rng(seed))
            self.assertAlmostEqual(warped.sum() / image.sum(), area, delta=0.03)

    def test_a_fair_coin_is_one_bit(self) -> None:
        stack = np.array([[[0.0, 255.0]], [[255.0, 255.0]]])
        self.assertAlmostEqual(steps.mean_pixel_entropy(stack), (1 + 0) / 2)
