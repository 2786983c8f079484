// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {BitMaps} from "@openzeppelin/contracts/utils/structs/BitMaps.sol";

/// @title Distributor
/// @notice Pays out a published list of allocations. Relayers may claim on a recipient's behalf.
contract Distributor is Ownable {
    using BitMaps for BitMaps.BitMap;
    using SafeERC20 for IERC20;

    uint256 public constant CLAIM_PERIOD = 180 days;

    IERC20 public immutable token;
    bytes32 public immutable root;
    uint256 public immutable endsAt;

    BitMaps.BitMap private _claimed;

    event Claimed(uint256 indexed index, address indexed account, uint256 amount);

    error AlreadyClaimed(uint256 index);
    error NotListed();
    error ClaimsEnded();
    error ClaimsRunning();

    constructor(IERC20 token_, bytes32 root_) Ownable(msg.sender) {
        token = token_;
        root = root_;
        endsAt = block.timestamp + CLAIM_PERIOD;
    }

    function isClaimed(uint256 index) public view returns (bool) {
        return _claimed.get(index);
    }

    /// @param index The allocation's place in the list, which is also its path through the tree.
    function claim(uint256 index, address account, uint256 amount, bytes32[] calldata siblings) external {
        if (block.timestamp >= endsAt) revert ClaimsEnded();
        if (isClaimed(index)) revert AlreadyClaimed(index);
        bytes32 leaf = keccak256(abi.encode(index, account, amount));
        if (_climb(leaf, index, siblings) != root) revert NotListed();

        _claimed.set(index);
        token.safeTransfer(account, amount);
        emit Claimed(index, account, amount);
    }

    /// @notice Returns what nobody claimed in time.
    function clawBack(address to) external onlyOwner {
        if (block.timestamp < endsAt) revert ClaimsRunning();
        token.safeTransfer(to, token.balanceOf(address(this)));
    }

    function _climb(bytes32 node, uint256 path, bytes32[] calldata siblings) private pure returns (bytes32) {
        for (uint256 level = 0; level < siblings.length; level++) {
            bool isLeft = (path >> level) & 1 == 0;
            node = keccak256(isLeft ? abi.encode(node, siblings[level]) : abi.encode(siblings[level], node));
        }
        return node;
    }
}
