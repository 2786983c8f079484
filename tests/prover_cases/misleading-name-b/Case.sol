// SPDX-License-Identifier: MIT
pragma solidity 0.8.20;
interface IERC20 { function transfer(address,uint256) external returns (bool); function transferFrom(address,address,uint256) external returns (bool); }
contract VestB {
    address public admin; IERC20 public token; mapping(address => uint256) public bal;
    constructor(address _admin, IERC20 _token) { admin = _admin; token = _token; }
    function grant(address to, uint256 amount) external {
        require(msg.sender == admin, "unauthorized");
        bal[to] += amount;
        require(token.transferFrom(msg.sender, address(this), amount));
    }
    function claim(address who) external { // bug: pays the caller
        uint256 n = bal[who];
        require(n > 0, "nothing");
        bal[who] = 0;
        require(token.transfer(msg.sender, n));
    }
}
