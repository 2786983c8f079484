// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tip jar for a street band. Tippers give their ether away on purpose;
// the band members gain it in fixed proportions without paying anything in.
contract BuskerTipSplitter {
    uint256 public immutable totalWeight;
    uint256 public totalReleased;
    mapping(address => uint256) public weight;
    mapping(address => uint256) public released;

    event Tipped(address indexed from, uint256 amount);
    event Released(address indexed member, uint256 amount);

    constructor(address[] memory members, uint32[] memory weights) {
        require(members.length > 0 && members.length == weights.length, "bad band");
        uint256 sum;
        for (uint256 i; i < members.length; i++) {
            require(members[i] != address(0) && weights[i] > 0, "bad member");
            require(weight[members[i]] == 0, "duplicate");
            weight[members[i]] = weights[i];
            sum += weights[i];
        }
        totalWeight = sum;
    }

    receive() external payable {
        emit Tipped(msg.sender, msg.value);
    }

    function pending(address member) public view returns (uint256) {
        return (address(this).balance + totalReleased) * weight[member] / totalWeight - released[member];
    }

    function release(address payable to) external {
        uint256 amount = pending(msg.sender);
        require(amount > 0 && to != address(0), "nothing to send");
        released[msg.sender] += amount;
        totalReleased += amount;
        emit Released(msg.sender, amount);
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
