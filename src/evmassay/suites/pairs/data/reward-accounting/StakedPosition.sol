// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {ERC20, IERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

/// @title Transferable staking position
/// @notice Stakers share an incentive budget that streams out while anything is staked.
contract StakedPosition is ERC20, Ownable {
    using SafeERC20 for IERC20;

    uint256 public constant CAMPAIGN_LENGTH = 28 days;
    uint256 private constant RAY = 1e27;

    IERC20 public immutable underlying;
    IERC20 public immutable incentive;

    uint256 public budget;
    uint256 public ratePerSecond;
    uint256 public globalIndex;
    uint256 public indexedAt;

    mapping(address holder => uint256) public holderIndex;
    mapping(address holder => uint256) public accrued;

    event CampaignFunded(uint256 amount, uint256 ratePerSecond);
    event Harvested(address indexed holder, uint256 amount);

    constructor(IERC20 underlying_, IERC20 incentive_) ERC20("Staked Position", "stPOS") Ownable(msg.sender) {
        underlying = underlying_;
        incentive = incentive_;
    }

    /// @notice Adds to the budget and spreads all of it over a new campaign.
    function fundCampaign(uint256 amount) external onlyOwner {
        _advance();
        budget += amount;
        ratePerSecond = budget / CAMPAIGN_LENGTH + 1;
        incentive.safeTransferFrom(msg.sender, address(this), amount);
        emit CampaignFunded(amount, ratePerSecond);
    }

    /// @notice Stops the stream and returns what has not been earned yet.
    function endCampaign() external onlyOwner {
        _advance();
        uint256 rest = budget;
        budget = 0;
        incentive.safeTransfer(msg.sender, rest);
    }

    function stake(uint256 amount) external {
        underlying.safeTransferFrom(msg.sender, address(this), amount);
        _checkpoint(msg.sender);
        _mint(msg.sender, amount);
    }

    function unstake(uint256 amount) external {
        _burn(msg.sender, amount);
        underlying.safeTransfer(msg.sender, amount);
    }

    function harvest() external returns (uint256 amount) {
        _checkpoint(msg.sender);
        amount = accrued[msg.sender];
        accrued[msg.sender] = 0;
        incentive.safeTransfer(msg.sender, amount);
        emit Harvested(msg.sender, amount);
    }

    function _update(address from, address to, uint256 value) internal override {
        if (from != address(0)) _checkpoint(from);
        super._update(from, to, value);
    }

    function _checkpoint(address holder) private {
        _advance();
        accrued[holder] += balanceOf(holder) * (globalIndex - holderIndex[holder]) / RAY;
        holderIndex[holder] = globalIndex;
    }

    function _advance() private {
        uint256 staked = totalSupply();
        if (staked != 0) {
            uint256 streamed = (block.timestamp - indexedAt) * ratePerSecond;
            if (streamed > budget) streamed = budget;
            budget -= streamed;
            globalIndex += streamed * RAY / staked;
        }
        indexedAt = block.timestamp;
    }
}
