// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {Ownable, Ownable2Step} from "@openzeppelin/contracts/access/Ownable2Step.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";

/**
 * @dev Token awards that vest in a straight line after a cliff. When someone leaves the company,
 * she keeps what has vested and the owner takes back the rest.
 */
contract TeamVesting is Ownable2Step {
    using SafeERC20 for IERC20;

    struct Award {
        uint128 total;
        uint128 released;
        uint64 start;
        bool terminated;
    }

    uint64 public constant CLIFF = 365 days;
    uint64 public constant VESTING_PERIOD = 1460 days;

    IERC20 public immutable token;
    mapping(address member => Award) public awards;

    event Awarded(address indexed member, uint256 total);
    event Released(address indexed member, uint256 amount);
    event Terminated(address indexed member, uint256 forfeited);

    error InvalidMember(address member);

    constructor(IERC20 token_) Ownable(msg.sender) {
        token = token_;
    }

    function award(address member, uint256 total) external onlyOwner {
        if (member == address(0) || awards[member].start != 0) revert InvalidMember(member);
        awards[member] = Award(SafeCast.toUint128(total), 0, uint64(block.timestamp), false);
        token.safeTransferFrom(msg.sender, address(this), total);
        emit Awarded(member, total);
    }

    function terminate(address member) external onlyOwner {
        Award storage entry = awards[member];
        if (entry.start == 0 || entry.terminated) revert InvalidMember(member);
        uint256 kept = vested(member);
        uint256 forfeited = entry.total - kept;
        entry.total = uint128(kept);
        entry.terminated = true;
        token.safeTransfer(msg.sender, forfeited);
        emit Terminated(member, forfeited);
    }

    /**
     * @dev Sends `member` whatever has vested since the last release.
     */
    function release(address member) external {
        uint256 amount = vested(member) - awards[member].released;
        unchecked {
            awards[member].released += uint128(amount);
        }
        token.safeTransfer(member, amount);
        emit Released(member, amount);
    }

    function vested(address member) public view returns (uint256) {
        Award storage entry = awards[member];
        uint256 elapsed = block.timestamp - entry.start;
        if (entry.terminated || elapsed >= VESTING_PERIOD) return entry.total;
        return elapsed < CLIFF ? 0 : entry.total * elapsed / VESTING_PERIOD;
    }
}
