// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
}

/// A rights issue of a plain ERC-20. Holders have two weeks; then the rump is open to all.
contract RightsIssue {
    IERC20 public immutable shares;
    address public immutable company = msg.sender;
    uint256 public immutable rightsEnd = block.timestamp + 14 days;
    uint256 public constant SHARES_PER_ETHER = 200;
    uint256 public unsold;
    mapping(address => uint256) public rights;
    mapping(address => uint256) public proceeds;

    constructor(IERC20 shares_) { shares = shares_; }

    function allot(address holder, uint256 amount) external {
        require(msg.sender == company && block.timestamp < rightsEnd, "cannot allot");
        rights[holder] += amount;
        unsold += amount;
        require(shares.transferFrom(company, address(this), amount), "pull failed");
    }

    function subscribe() external payable {
        require(block.timestamp < rightsEnd + 14 days, "closed");
        uint256 amount = msg.value * SHARES_PER_ETHER;
        if (block.timestamp < rightsEnd) rights[msg.sender] -= amount;
        unsold -= amount;
        proceeds[company] += msg.value;
        require(shares.transfer(msg.sender, amount), "push failed");
    }

    function cancelRest() external {
        require(block.timestamp >= rightsEnd + 14 days, "open");
        uint256 amount = unsold;
        unsold = 0;
        require(shares.transfer(company, amount), "push failed");
    }

    function collect() external returns (uint256 paid) {
        paid = proceeds[msg.sender];
        delete proceeds[msg.sender];
        (bool sent, ) = payable(msg.sender).call{value: paid}("");
        if (!sent) revert("not sent");
    }
}
