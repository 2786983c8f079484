// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
}

contract FractionVault {
    IERC721 public immutable collection;
    uint256 public immutable tokenId;
    uint256 public immutable buyoutPrice;
    address public immutable curator;
    bool public funded;
    bool public sold;
    uint256 public proceeds;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;

    constructor(IERC721 collection_, uint256 tokenId_, uint256 buyoutPrice_) {
        collection = collection_;
        tokenId = tokenId_;
        buyoutPrice = buyoutPrice_;
        curator = msg.sender;
    }

    function fractionalize(uint128 supply) external {
        require(msg.sender == curator && !funded && supply > 0, "not allowed");
        funded = true;
        totalSupply = supply;
        balanceOf[msg.sender] = supply;
        collection.transferFrom(msg.sender, address(this), tokenId);
    }

    function transfer(address to, uint256 shares) external returns (bool) {
        require(to != address(0), "zero address");
        balanceOf[msg.sender] -= shares;
        balanceOf[to] += shares;
        return true;
    }

    function buyout() external payable {
        require(funded && !sold && msg.value == buyoutPrice, "unavailable");
        sold = true;
        proceeds = msg.value;
        collection.transferFrom(address(this), msg.sender, tokenId);
    }

    function cashOut(uint256 shares) external {
        require(sold && shares > 0, "unavailable");
        uint256 amount = proceeds * shares / totalSupply;
        balanceOf[msg.sender] -= shares;
        totalSupply -= shares;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }
}
