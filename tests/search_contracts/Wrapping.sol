pragma solidity ^0.4.24;

contract Quiet {
    uint8 public decimals = 18;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    constructor(uint256 supply) internal {
        balanceOf[msg.sender] = totalSupply = supply;
    }

    function transfer(address to, uint256 amount) public returns (bool) {
        if (balanceOf[msg.sender] < amount) return false;
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        return true;
    }

    function approve(address spender, uint256 amount) public returns (bool) {
        allowance[msg.sender][spender] = amount;
        return true;
    }
}

contract Spreader is Quiet(1e27) {
    function spread(address[] to, uint256 each) public returns (bool) {
        uint256 total = each * to.length;
        if (total == 0 || balanceOf[msg.sender] < total) return false;
        balanceOf[msg.sender] -= total;
        for (uint256 i; i < to.length; i++) balanceOf[to[i]] += each;
    }
}

contract InWholes is Quiet(1e27) {
    function spread(address[] to, uint256 each) public {
        each *= 1e18;
        require(balanceOf[msg.sender] >= each * to.length);
        balanceOf[msg.sender] -= each * to.length;
        for (uint256 i; i < to.length; i++) balanceOf[to[i]] += each;
    }
}

contract WrongPayer is Quiet(1e27) {
    function transferFrom(address from, address to, uint256 amount) public {
        require(balanceOf[from] >= amount && allowance[from][msg.sender] >= amount);
        allowance[from][msg.sender] -= amount;
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
    }
}

contract Unasked is Quiet {
    constructor(uint256 supply) public Quiet(supply) {}

    function transferFrom(address from, address to, uint256 amount) public returns (bool) {
        if (balanceOf[from] < amount) return false;
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
    }
}

interface Foreign {
    function balanceOf(address holder) external returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
}

contract Misnamed {
    uint256 public totalSupply = 400e18;
    mapping(address => uint256) public balanceOf;
    address owner = msg.sender;
    bool dripped;

    function Named() public {
        owner = msg.sender;
        balanceOf[owner] = 200e18;
    }

    function drip() public {
        require(!dripped);
        dripped = true;
        balanceOf[msg.sender] += 1e18;
    }

    function transfer(address to, uint256 amount) public {
        require(balanceOf[msg.sender] >= amount);
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
    }

    function rescue(Foreign token) public {
        require(msg.sender == owner);
        token.transfer(owner, token.balanceOf(this));
    }
}
