// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract GuildTreasury {
    address public immutable steward = msg.sender;
    uint256 public totalShares;
    mapping(address => uint256) public sharesOf;
    mapping(address => bool) public listed;

    event Exited(address indexed member, uint256 shares);

    constructor(address[] memory members, uint256[] memory shares) {
        require(members.length == shares.length, "length");
        for (uint256 i; i < members.length; i++) {
            sharesOf[members[i]] += shares[i];
            totalShares += shares[i];
        }
    }

    function listToken(address token) external {
        require(msg.sender == steward, "auth");
        listed[token] = true;
    }

    function contribute(IERC20 token, uint256 amount) external {
        require(listed[address(token)] && totalShares > 0, "token");
        require(token.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function transfer(address to, uint256 shares) external {
        sharesOf[msg.sender] -= shares;
        sharesOf[to] += shares;
    }

    function exit(uint256 shares, address[] calldata tokens) external {
        require(shares > 0 && tokens.length > 0, "empty");
        uint256 supply = totalShares;
        sharesOf[msg.sender] -= shares;
        totalShares = supply - shares;
        address previous;
        for (uint256 i; i < tokens.length; i++) {
            require(listed[tokens[i]] && tokens[i] >= previous, "token");
            previous = tokens[i];
            IERC20 token = IERC20(tokens[i]);
            require(token.transfer(msg.sender, token.balanceOf(address(this)) * shares / supply), "transfer");
        }
        emit Exited(msg.sender, shares);
    }
}
