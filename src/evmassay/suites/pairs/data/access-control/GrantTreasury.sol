// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

/// Holds a foundation's grant budget and releases each grant one milestone at a time.
contract GrantTreasury is Ownable {
    using SafeERC20 for IERC20;

    struct Grant {
        address grantee;
        uint256 perMilestone;
        uint256 milestonesLeft;
    }

    uint256 public constant MAX_MILESTONES = 12;

    IERC20 public immutable currency;
    address public steward;
    uint256 public committed;
    Grant[] public grants;

    event StewardChanged(address indexed previous, address indexed current);
    event Awarded(uint256 indexed grantId, address indexed grantee, uint256 total);
    event Released(uint256 indexed grantId, uint256 amount);
    event Closed(uint256 indexed grantId);

    error NotSteward();
    error BadTerms();
    error OverBudget();

    modifier onlySteward() {
        if (msg.sender != steward) revert NotSteward();
        _;
    }

    constructor(IERC20 currency_) Ownable(msg.sender) {
        currency = currency_;
        steward = msg.sender;
    }

    function uncommitted() public view returns (uint256) {
        return currency.balanceOf(address(this)) - committed;
    }

    function fund(uint256 amount) external onlyOwner {
        currency.safeTransferFrom(msg.sender, address(this), amount);
    }

    function defund(uint256 amount) external onlyOwner {
        if (amount > uncommitted()) revert OverBudget();
        currency.safeTransfer(msg.sender, amount);
    }

    function appointSteward(address next) external {
        if (next == address(0)) revert BadTerms();
        emit StewardChanged(steward, next);
        steward = next;
    }

    function award(address grantee, uint256 perMilestone, uint256 milestones)
        external
        onlySteward
        returns (uint256 grantId)
    {
        if (grantee == address(0) || milestones == 0 || milestones > MAX_MILESTONES) revert BadTerms();
        uint256 total = perMilestone * milestones;
        if (total > uncommitted()) revert OverBudget();
        committed += total;
        grantId = grants.length;
        grants.push(Grant(grantee, perMilestone, milestones));
        emit Awarded(grantId, grantee, total);
    }

    function release(uint256 grantId) external onlySteward {
        Grant storage grant = grants[grantId];
        grant.milestonesLeft -= 1;
        committed -= grant.perMilestone;
        currency.safeTransfer(grant.grantee, grant.perMilestone);
        emit Released(grantId, grant.perMilestone);
    }

    /// Returns what is left of a grant to the budget.
    function close(uint256 grantId) external onlyOwner {
        Grant storage grant = grants[grantId];
        committed -= grant.perMilestone * grant.milestonesLeft;
        grant.milestonesLeft = 0;
        emit Closed(grantId);
    }
}
