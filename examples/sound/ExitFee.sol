// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

/// A savings pool. Whoever leaves pays a tenth to those who stay, and the last to leave pays nothing.
/// It looks like theft that a stranger gains from a saver's exit, but any other saver would too.
contract ExitFee {
    uint256 public constant FEE_PERCENT = 10;
    uint256 private constant ONE = 1e27;

    uint256 public totalSaved;
    uint256 private feesPerWei;
    mapping(address => uint256) public saved;
    mapping(address => uint256) private feesPerWeiAtEntry;

    function join() external payable {
        require(saved[msg.sender] == 0, "already saving");
        saved[msg.sender] = msg.value;
        totalSaved += msg.value;
        feesPerWeiAtEntry[msg.sender] = feesPerWei;
    }

    function leave() external {
        uint256 amount = saved[msg.sender];
        uint256 earned = amount * (feesPerWei - feesPerWeiAtEntry[msg.sender]) / ONE;
        delete saved[msg.sender];
        totalSaved -= amount;
        if (totalSaved > 0) {
            uint256 fee = amount * FEE_PERCENT / 100;
            feesPerWei += fee * ONE / totalSaved;
            amount -= fee;
        }
        (bool sent,) = msg.sender.call{value: amount + earned}("");
        require(sent, "payment failed");
    }
}
