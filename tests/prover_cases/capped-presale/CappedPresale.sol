// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// A fixed-price presale with a hard cap. Tokens are claimed after it ends.
contract CappedPresale {
    uint256 public constant TOKENS_PER_ETHER = 1_000;
    IERC20 public immutable token;
    address public immutable project;
    uint256 public immutable cap;
    uint256 public immutable endsAt;
    uint256 public raised;
    bool public finalized;
    mapping(address => uint256) public bought;

    constructor(IERC20 token_, uint256 cap_) {
        token = token_;
        cap = cap_;
        project = msg.sender;
        endsAt = block.timestamp + 5 days;
    }

    function buy() external payable {
        require(block.timestamp < endsAt && raised < cap, "sale over");
        uint256 accepted = msg.value;
        if (raised + accepted > cap) accepted = cap - raised;
        raised += accepted;
        bought[msg.sender] += accepted * TOKENS_PER_ETHER;
    }

    function claim() external {
        require(block.timestamp >= endsAt, "sale running");
        uint256 amount = bought[msg.sender];
        bought[msg.sender] = 0;
        require(token.transfer(msg.sender, amount), "transfer failed");
    }

    function finalize() external {
        require(block.timestamp >= endsAt && !finalized, "cannot finalize");
        finalized = true;
        require(token.transfer(project, (cap - raised) * TOKENS_PER_ETHER), "transfer failed");
        _pay(project, raised);
    }

    function _pay(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "ether transfer failed");
    }
}
