// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20Metadata {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function decimals() external view returns (uint8);
}

contract Margin {
    IERC20Metadata public immutable usdc;
    uint256 public immutable scale;
    uint256 public totalMargin;
    mapping(address => uint256) public margin;
    event Deposited(address indexed who, uint256 wad);
    event Withdrawn(address indexed who, uint256 wad);

    constructor(IERC20Metadata usdc_) {
        usdc = usdc_;
        scale = 10 ** (18 - usdc_.decimals());
    }

    function deposit(uint256 amount) external {
        margin[msg.sender] += amount * scale;
        totalMargin += amount * scale;
        require(usdc.transferFrom(msg.sender, address(this), amount));
        emit Deposited(msg.sender, amount * scale);
    }

    function available(address who) external view returns (uint256) {
        return margin[who] / scale;
    }

    function withdraw(uint256 amount) external {
        uint256 wad = amount;
        margin[msg.sender] -= wad;
        totalMargin -= wad;
        require(usdc.transfer(msg.sender, amount));
        emit Withdrawn(msg.sender, wad);
    }
}

contract Dollar {
    uint8 public constant decimals = 6;
    address private immutable minter = msg.sender;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    function mint(address to, uint256 n) external { require(msg.sender == minter); balanceOf[to] += n; }
    function approve(address spender, uint256 n) external returns (bool) { allowance[msg.sender][spender] = n; return true; }
    function transfer(address to, uint256 n) external returns (bool) { return move(msg.sender, to, n); }
    function transferFrom(address from, address to, uint256 n) external returns (bool) { allowance[from][msg.sender] -= n; return move(from, to, n); }
    function move(address from, address to, uint256 n) private returns (bool) { balanceOf[from] -= n; balanceOf[to] += n; return true; }
}
