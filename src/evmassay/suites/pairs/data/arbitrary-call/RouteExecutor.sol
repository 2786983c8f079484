// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {ReentrancyGuard} from "@openzeppelin/contracts/utils/ReentrancyGuard.sol";

/// @title RouteExecutor
/// @notice Runs the swap routes that the quoting service builds. Holds nothing between transactions.
contract RouteExecutor is Ownable, ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Order {
        IERC20 sell;
        IERC20 buy;
        uint256 amountIn;
        uint256 minOut;
        uint256 deadline;
    }

    struct Leg {
        address venue;
        IERC20 input;
        bytes payload;
    }

    uint256 public constant MAX_LEGS = 4;

    mapping(address => bool) public listed;

    event Routed(address indexed trader, IERC20 sell, IERC20 buy, uint256 amountIn, uint256 amountOut);

    error UnknownVenue(address venue);
    error BadRoute();
    error Expired();
    error TooLittleReceived(uint256 amountOut);

    constructor() Ownable(msg.sender) {}

    function setListed(address venue, bool status) external onlyOwner {
        listed[venue] = status;
    }

    /// @notice Trades on a single venue.
    function swap(Order calldata order, address venue, bytes calldata payload)
        external
        nonReentrant
        returns (uint256)
    {
        if (!listed[venue]) revert UnknownVenue(venue);
        _open(order);
        _trade(venue, order.sell, payload);
        return _finish(order);
    }

    /// @notice Trades through several venues, each leg spending what the earlier ones bought.
    function swapAlong(Order calldata order, Leg[] calldata legs) external nonReentrant returns (uint256) {
        if (legs.length == 0 || legs.length > MAX_LEGS) revert BadRoute();
        _open(order);
        for (uint256 i = 0; i < legs.length; ++i) {
            _trade(legs[i].venue, legs[i].input, legs[i].payload);
        }
        for (uint256 i = 1; i < legs.length; ++i) {
            if (legs[i].input != order.buy) _flush(legs[i].input);
        }
        return _finish(order);
    }

    function _open(Order calldata order) private {
        if (block.timestamp > order.deadline) revert Expired();
        if (order.sell == order.buy) revert BadRoute();
        order.sell.safeTransferFrom(msg.sender, address(this), order.amountIn);
    }

    function _trade(address venue, IERC20 input, bytes calldata payload) private {
        input.forceApprove(venue, input.balanceOf(address(this)));
        Address.functionCall(venue, payload);
        input.forceApprove(venue, 0);
    }

    function _finish(Order calldata order) private returns (uint256 amountOut) {
        amountOut = _flush(order.buy);
        if (amountOut < order.minOut) revert TooLittleReceived(amountOut);
        _flush(order.sell);
        emit Routed(msg.sender, order.sell, order.buy, order.amountIn, amountOut);
    }

    function _flush(IERC20 token) private returns (uint256 amount) {
        amount = token.balanceOf(address(this));
        if (amount != 0) token.safeTransfer(msg.sender, amount);
    }
}
